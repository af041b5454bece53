target_sources(studio PRIVATE
    dungeon_marks.cpp
    room_editor.cpp
    room_editor_files.cpp
    room_folder.cpp
    room_history.cpp
    room_list.cpp
    room_sheet.cpp
)
