include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS diag)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/diag)
install(TARGETS libdiag EXPORT diag INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT diag NAMESPACE diag:: FILE diagConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(diagConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/diagConfigVersion.cmake DESTINATION ${package_folder})

foreach(section 1 5)
  install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section}
          FILES_MATCHING PATTERN "*.${section}")
endforeach()
install(FILES completions/diag.bash RENAME diag
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completions/_diag DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(DIRECTORY docs/ examples TYPE DOC)
install(DIRECTORY tools/ansible tools/probes tools/runbooks
        DESTINATION ${CMAKE_INSTALL_DATADIR}/diag USE_SOURCE_PERMISSIONS)
install(FILES tools/spark/diag_spark.py DESTINATION ${CMAKE_INSTALL_DATADIR}/diag/spark)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/debian/layout.cmake)
set(CPACK_PACKAGE_CONTACT "The diag maintainers")
set(CPACK_PACKAGE_DESCRIPTION
"diag reads thread dumps, GC logs, socket listings, Kerberos tickets, packet
captures and logs, and names the chain from root cause to symptom, citing
file and line for each step. It works offline.

This package also holds libdiag, with its header and CMake package.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/debian/triggers)
include(CPack)
