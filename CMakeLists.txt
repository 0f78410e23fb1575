cmake_minimum_required(VERSION 3.20)
project(lexcontrast LANGUAGES CXX)

option(LEXCONTRAST_WERROR "Treat warnings as errors" OFF)
option(LEXCONTRAST_NATIVE_TESTS "Build the native tests in place of the Python module" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# Link-time optimisation could move AVX code into paths that every processor runs.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)

if(MSVC)
  message(FATAL_ERROR "The kernel needs GCC or Clang. On Windows: CXX=clang++ CMAKE_GENERATOR=Ninja")
endif()
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${LEXCONTRAST_WERROR}>:-Werror>)

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} csrc/*/*.cpp)
file(GLOB bindings CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} csrc/*/bindings.cpp)
set(arithmetic csrc/training/kernel.cpp csrc/search/screen.cpp)
list(REMOVE_ITEM sources ${bindings} ${arithmetic})
add_library(core STATIC ${sources})
target_include_directories(core PUBLIC csrc)
target_link_libraries(core PUBLIC Threads::Threads)

# Builds the arithmetic for one instruction set, whose vectors hold `lanes` floats.
function(add_kernel target name lanes)
  add_library(kernel_${name} OBJECT ${arithmetic})
  target_include_directories(kernel_${name} PRIVATE csrc)
  target_compile_definitions(kernel_${name} PRIVATE KERNEL_NAME=${name} KERNEL_LANES=${lanes})
  target_compile_options(kernel_${name} PRIVATE -ffp-contract=fast ${ARGN})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:kernel_${name}>)
endfunction()

add_kernel(core baseline 4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
  # -mprfchw: fetch rows ready for writing. The few AVX2 processors without it skip the instruction.
  add_kernel(core avx2 8 -mavx2 -mfma -mprfchw)
  add_kernel(core avx512 16 -mavx512f -mavx512bw -mfma -mprfchw)
  add_kernel(core avx512bf16 16 -mavx512f -mavx512bw -mavx512bf16 -mfma -mprfchw)
  target_compile_definitions(core PRIVATE LEXCONTRAST_X86_KERNELS)
endif()

if(LEXCONTRAST_NATIVE_TESTS)
  file(GLOB tests CONFIGURE_DEPENDS tests/native/*.cpp)
  add_executable(native_tests ${tests})
  target_link_libraries(native_tests PRIVATE core)
  # The 16-lane code in baseline instructions, so that its logic is tested on any processor.
  add_kernel(native_tests wide 16 -Wno-psabi)
else()
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  pybind11_add_module(_core csrc/module.cpp ${bindings})
  target_link_libraries(_core PRIVATE core)
  install(TARGETS _core DESTINATION lexcontrast)
endif()
