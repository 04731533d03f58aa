# Writes a script, `launch`, that runs the named program of this build on this machine.
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
if(emulator)
  set(emulator "'${emulator}'")
endif()
file(WRITE "${CMAKE_BINARY_DIR}/launch"
  "#!/bin/sh\nexec ${emulator} \"${CMAKE_BINARY_DIR}/$1${CMAKE_EXECUTABLE_SUFFIX}\"\n")
file(CHMOD "${CMAKE_BINARY_DIR}/launch" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
