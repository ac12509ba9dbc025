find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(unicorn REQUIRED IMPORTED_TARGET unicorn>=2)

add_library(daub_meter STATIC
    elf.cpp
    memory.cpp
    meter.cpp
    pipeline.cpp
    report.cpp
    result.cpp
    semihost.cpp
    timing.cpp)
target_include_directories(daub_meter PUBLIC ..)
target_link_libraries(daub_meter PRIVATE daub_source PkgConfig::unicorn)

add_executable(daub-meter main.cpp)
target_link_libraries(daub-meter PRIVATE daub_meter CLI11::CLI11)
