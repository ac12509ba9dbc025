find_package(CLI11 REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SDL2 QUIET)

add_executable(daub_cli
    commands.cpp dependencies.cpp gif.cpp info.cpp input.cpp main.cpp messages.cpp source_text.cpp values.cpp)
set_target_properties(daub_cli PROPERTIES OUTPUT_NAME daub)
target_compile_definitions(daub_cli PRIVATE DAUB_VERSION="${PROJECT_VERSION}")
target_include_directories(daub_cli PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(daub_cli PRIVATE
    daub_compile daub_font daub_import daub_preview CLI11::CLI11 GIF::GIF nlohmann_json::nlohmann_json)

# A machine that only converts assets needs no window.
if(TARGET SDL2::SDL2)
    target_sources(daub_cli PRIVATE view.cpp)
    target_compile_definitions(daub_cli PRIVATE DAUB_HAS_WINDOW)
    target_link_libraries(daub_cli PRIVATE SDL2::SDL2)
endif()
