find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(daub_import STATIC ${sources})
target_link_libraries(daub_import
    PUBLIC daub_source
    PRIVATE nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader ZLIB::ZLIB)
