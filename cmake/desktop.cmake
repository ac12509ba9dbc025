include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

# Gives a test or benchmark program the library, its private headers, the tool's parts and libfixmath.
function(daub_link_desktop_parts target)
    daub_need_fixmath()
    target_include_directories(${target} PRIVATE
        ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tools)
    target_compile_definitions(${target} PRIVATE DAUB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE daub::daub daub_fixmath)
    foreach(part daub_source daub_import daub_compile daub_preview daub_oracle daub_meter daub_font)
        if(TARGET ${part})
            target_link_libraries(${target} PRIVATE ${part})
        endif()
    endforeach()
endfunction()
