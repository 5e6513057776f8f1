# The part of CMakeLists.txt that installs the library, for find_package() and for pkg-config.
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ledgework")
install(TARGETS ledgework EXPORT ledgework INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES "${header}" TYPE INCLUDE)
install(EXPORT ledgework NAMESPACE ledgework:: FILE ledgework-targets.cmake DESTINATION "${package_folder}")

get_target_property(kind ledgework TYPE)
configure_file(library/ledgework-config.cmake.in ledgework-config.cmake @ONLY)
configure_file(library/ledgework-config-version.cmake.in ledgework-config-version.cmake @ONLY)
install(
  FILES "${PROJECT_BINARY_DIR}/ledgework-config.cmake" "${PROJECT_BINARY_DIR}/ledgework-config-version.cmake"
  DESTINATION "${package_folder}"
)

# Its paths start from its own folder, since `cmake --install --prefix` chooses that late.
file(RELATIVE_PATH to_includes "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(kind STREQUAL "STATIC_LIBRARY")
  set(needs "Requires: zlib\nLibs: -L\${libdir} -lledgework -lm")
else()
  set(needs "Requires.private: zlib\nLibs: -L\${libdir} -lledgework\nLibs.private: -lm")
endif()
configure_file(library/ledgework.pc.in ledgework.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/ledgework.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
