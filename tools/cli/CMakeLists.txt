find_package(CLI11 REQUIRED)

add_executable(daub_cli commands.cpp main.cpp)
set_target_properties(daub_cli PROPERTIES OUTPUT_NAME daub)
target_compile_definitions(daub_cli PRIVATE DAUB_VERSION="${PROJECT_VERSION}")
target_link_libraries(daub_cli PRIVATE daub_compile daub_import daub_preview CLI11::CLI11)
