add_library(daub_preview STATIC director.cpp painter.cpp preview.cpp)
target_include_directories(daub_preview PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(daub_preview PUBLIC daub::daub daub_source PRIVATE daub_compile)
