# Saves a scene part way through, and opens it in another process: cmake -DVIEWER=... -DSCENE=... -P saving_test.cmake

function(run_viewer expected_status)
  execute_process(COMMAND "${VIEWER}" ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL expected_status)
    message(FATAL_ERROR "viewer ${ARGN} gave ${status}: ${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

run_viewer(0 ${SCENE} --frames 120 --save ${SCENE}.tactus)
if(NOT output MATCHES "Saved ${SCENE}.tactus: ([0-9]+ bodies at step 1[0-9][0-9], hash [0-9a-f]+)")
  message(FATAL_ERROR "nothing was saved: ${output}")
endif()
set(world "${CMAKE_MATCH_1}")
run_viewer(0 --open ${SCENE}.tactus --frames 60 --screenshot opened_${SCENE}.bmp)
if(NOT output MATCHES "Opened ${SCENE}.tactus: ${world}")
  message(FATAL_ERROR "expected ${world}: ${output}")
endif()

run_viewer(1 --open opened_${SCENE}.bmp --frames 1)
if(NOT output MATCHES "not saved by Tactus")
  message(FATAL_ERROR "the cause was not given: ${output}")
endif()
