target_sources(widgets PRIVATE contact_sheet.cpp)
