find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_library(daub_source STATIC evaluate.cpp files.cpp image.cpp pose.cpp sample.cpp)
target_include_directories(daub_source PUBLIC ..)
target_compile_features(daub_source PUBLIC cxx_std_20)
target_link_libraries(daub_source PUBLIC glm::glm PRIVATE PkgConfig::stb)
