# A game's project, which takes Tactus in the way that its one argument names. run.sh copies it out of the checkout.
cmake_minimum_required(VERSION 3.20)
project(game LANGUAGES CXX)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(tactus GIT_REPOSITORY "${FROM_GIT}" GIT_TAG main)
  FetchContent_MakeAvailable(tactus)
elseif(FROM_FOLDER)
  add_subdirectory("${FROM_FOLDER}" tactus EXCLUDE_FROM_ALL)
else()
  find_package(tactus 0.1 REQUIRED)
endif()

add_executable(game lift.cpp)
target_compile_features(game PRIVATE cxx_std_17)
target_link_libraries(game PRIVATE tactus::tactus)
