# Three components: `cli`, which needs no Qt, `window`, and `engine`, for other people's programs.
include(CMakePackageConfigHelpers)

# A manual page is its template and the program's own --help, so the two cannot differ.
function(warpglass_install_program target component)
  install(TARGETS ${target} COMPONENT ${component})
  install(CODE "
    include([[${CMAKE_CURRENT_SOURCE_DIR}/manual/write_page.cmake]])
    write_manual_page([[$<TARGET_FILE:${target}>]] ${PROJECT_VERSION} [[${CMAKE_CURRENT_BINARY_DIR}]])"
    COMPONENT ${component})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${target}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
endfunction()

warpglass_install_program(warpglass-cli cli)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/warpglass COMPONENT cli)

if(TARGET warpglass)
  warpglass_install_program(warpglass window)
  install(FILES desktop/warpglass.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT window)
  install(FILES desktop/warpglass.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT window)
  install(FILES warpglass.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps COMPONENT window)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Warpglass)
set_property(TARGET warpglass_engine PROPERTY EXPORT_NAME engine)
install(TARGETS warpglass_engine warpglass_internals EXPORT WarpglassTargets
  ARCHIVE COMPONENT engine INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/include/ TYPE INCLUDE COMPONENT engine)
install(EXPORT WarpglassTargets NAMESPACE Warpglass:: DESTINATION ${package_folder} COMPONENT engine)
write_basic_package_version_file(WarpglassConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES WarpglassConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/WarpglassConfigVersion.cmake
  ${PROJECT_SOURCE_DIR}/cmake/dependencies.cmake DESTINATION ${package_folder} COMPONENT engine)
install(DIRECTORY example DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/warpglass COMPONENT engine)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME warpglass)
set(CPACK_PACKAGE_CONTACT "The Warpglass project")
set(CPACK_PACKAGE_FILE_NAME warpglass-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_CLI_PACKAGE_NAME warpglass-cli)
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command line, which needs no Qt. It finds NVIDIA's libraries when it runs.")
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS "g++, bubblewrap (>= 0.8), curl, ca-certificates")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "make, cmake, openssh-client")
set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME warpglass)
set(CPACK_DEBIAN_WINDOW_DESCRIPTION "The window, which shows a launch, its timings and its errors.")
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "warpglass-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins, fonts-dejavu-core")
string(APPEND CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS ", qt6-svg-plugins | libqt6svg6 (<< 6.5)")
set(CPACK_DEBIAN_WINDOW_PACKAGE_RECOMMENDS "fonts-wqy-microhei, qt6-translations-l10n")
set(CPACK_DEBIAN_ENGINE_PACKAGE_NAME libwarpglass-dev)
set(CPACK_DEBIAN_ENGINE_DESCRIPTION "The engine, as a static library with a CMake package.")
set(CPACK_DEBIAN_ENGINE_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_ENGINE_PACKAGE_DEPENDS
  "pkgconf, libopenblas-dev, libtbb-dev, nlohmann-json3-dev, libfmt-dev, libcsv-dev, libdw-dev, libarchive-dev")
include(CPack)
