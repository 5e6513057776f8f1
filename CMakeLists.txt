# Builds libledgework alone, for games that use CMake. The editor is built with meson.
cmake_minimum_required(VERSION 3.21)

# What meson's files say is read from them, so that nothing is listed twice.
function(ledgework_read_lines result file pattern)
  set(path "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  file(STRINGS "${path}" lines REGEX "${pattern}")
  list(TRANSFORM lines REPLACE "${pattern}" "\\1")
  set(${result} ${lines} PARENT_SCOPE)
endfunction()

ledgework_read_lines(version meson.build "^  version: '(.+)',$")
project(ledgework VERSION ${version} LANGUAGES C)

option(LEDGEWORK_INSTALL "Install the library, its header and its package files" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()

include(CheckCompilerFlag)
include(CheckLinkerFlag)
include(GNUInstallDirs)
include(library/join_header.cmake)
if(NOT TARGET ZLIB::ZLIB)
  find_package(ZLIB REQUIRED)
endif()

set(parts "${PROJECT_SOURCE_DIR}/src/runtime/include" "${PROJECT_SOURCE_DIR}/src/core/include")
set(header "${PROJECT_BINARY_DIR}/include/ledgework.h")
ledgework_join_header("${header}" "${PROJECT_SOURCE_DIR}/src/runtime/include/ledgework.h" ${parts})

# Static, or shared with BUILD_SHARED_LIBS.
add_library(ledgework)
add_library(ledgework::ledgework ALIAS ledgework)
target_include_directories(ledgework
  PRIVATE ${parts} src/core
  INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
)
target_link_libraries(ledgework PRIVATE ZLIB::ZLIB $<$<BOOL:${UNIX}>:m>)

# Before 1.0, each minor version may change the layout of structs.
if(PROJECT_VERSION_MAJOR EQUAL 0)
  set(abi_version 0.${PROJECT_VERSION_MINOR})
else()
  set(abi_version ${PROJECT_VERSION_MAJOR})
endif()
set_target_properties(ledgework PROPERTIES
  C_STANDARD 11
  C_STANDARD_REQUIRED ON
  C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${abi_version}
)
if(NOT WIN32)
  target_compile_options(ledgework PRIVATE "-DLDG_API=__attribute__((visibility(\"default\")))")
elseif(BUILD_SHARED_LIBS)
  target_compile_options(ledgework PRIVATE "-DLDG_API=__declspec(dllexport)")
endif()

# Those flags of a scope that the compiler knows, for optimised builds.
function(ledgework_read_flags result scope)
  set(${result} "")
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    ledgework_read_lines(flags library/flags.txt "^${scope} ([^ ]+)( ${system})?$")
    foreach(flag IN LISTS flags)
      string(MAKE_C_IDENTIFIER "LEDGEWORK_HAS${flag}" is_known)
      if(scope MATCHES "link|shared")
        check_linker_flag(C ${flag} ${is_known})
      else()
        check_compiler_flag(C ${flag} ${is_known})
      endif()
      if(${is_known})
        list(APPEND ${result} "$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:${flag}>")
      endif()
    endforeach()
  endif()
  set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
foreach(scope all hot cold link shared)
  ledgework_read_flags(${scope}_flags ${scope})
endforeach()
target_compile_options(ledgework PRIVATE ${all_flags})
if(BUILD_SHARED_LIBS)
  target_compile_options(ledgework PRIVATE ${shared_flags})
  target_link_options(ledgework PRIVATE ${all_flags} ${link_flags} ${shared_flags})
endif()

ledgework_read_lines(hot_sources library/hot_sources.txt "^([a-z_0-9]+\\.c)$")
foreach(layer core runtime)
  ledgework_read_lines(names src/${layer}/meson.build "^  '(.+\\.c)',$")
  foreach(name IN LISTS names)
    target_sources(ledgework PRIVATE src/${layer}/${name})
    if(name IN_LIST hot_sources)
      set_property(SOURCE src/${layer}/${name} PROPERTY COMPILE_OPTIONS ${hot_flags})
    else()
      set_property(SOURCE src/${layer}/${name} PROPERTY COMPILE_OPTIONS ${cold_flags})
    endif()
  endforeach()
endforeach()

if(LEDGEWORK_INSTALL)
  include(library/install.cmake)
endif()
