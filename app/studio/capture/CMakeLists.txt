target_sources(studio PRIVATE
    capture_browser.cpp
    capture_form.cpp
    capture_list.cpp
    capture_preview.cpp
    capture_rows.cpp
    capture_writer.cpp
    captures_folder.cpp
    contents_view.cpp
    expectation.cpp
    report_files.cpp
    review_sheet.cpp
    screenshot.cpp
    wording.cpp
)
