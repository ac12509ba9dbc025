add_library(daub_preview STATIC preview.cpp)
target_link_libraries(daub_preview PUBLIC daub::daub daub_source)
