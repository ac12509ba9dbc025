# scripts/fuzz builds and runs these. Only the fuzz preset can link daub-fuzz.
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

add_executable(daub-fuzz EXCLUDE_FROM_ALL targets.cpp)
target_link_libraries(daub-fuzz PRIVATE daub_import daub_preview topdown_rules ZLIB::ZLIB)
target_link_options(daub-fuzz PRIVATE -fsanitize=fuzzer)

add_executable(daub-fuzz-seeds EXCLUDE_FROM_ALL seeds.cpp)
target_link_libraries(daub-fuzz-seeds PRIVATE daub_compile daub_import nlohmann_json::nlohmann_json ZLIB::ZLIB)

foreach(program daub-fuzz daub-fuzz-seeds)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endforeach()
