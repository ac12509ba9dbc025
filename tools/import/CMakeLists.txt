find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)

add_library(daub_import STATIC
    gltf_accessor.cpp
    gltf_animation.cpp
    gltf_document.cpp
    gltf_material.cpp
    gltf_mesh.cpp
    gltf_nodes.cpp
    load.cpp)
target_link_libraries(daub_import PUBLIC daub_source PRIVATE nlohmann_json::nlohmann_json TinyGLTF::TinyGLTF)
