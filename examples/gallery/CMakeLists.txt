if(CMAKE_CROSSCOMPILING)
    return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_library(daub_gallery STATIC art.cpp gallery.cpp stage.cpp tiles.cpp)
target_include_directories(daub_gallery PUBLIC ..)
target_link_libraries(daub_gallery PUBLIC daub::daub)
target_link_libraries(daub-tests PRIVATE daub_gallery)

add_executable(gallery main.cpp)
target_link_libraries(gallery PRIVATE daub_gallery PkgConfig::stb)
