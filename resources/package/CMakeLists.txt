# The project has no address of its own, so a package names whoever builds it, as Debian's own tools do.
set(builder "The Credence contributors <root@localhost>")
if(DEFINED ENV{DEBFULLNAME} AND DEFINED ENV{DEBEMAIL})
    set(builder "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
endif()
set(CREDENCE_MAINTAINER ${builder} CACHE STRING "For the Debian package")
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/credence)
set(share ${CMAKE_INSTALL_DATAROOTDIR})

# Debian wants a changelog, and both it and the manual page compressed.
set(ENV{LC_ALL} C)
string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/changelog "credence (${PROJECT_VERSION}) unstable; urgency=medium\n\n"
    "  * Version ${PROJECT_VERSION}.\n\n -- ${CREDENCE_MAINTAINER}  ${today}\n")
configure_file(credence.1 credence.1 COPYONLY)
find_program(GZIP gzip)
if(GZIP)
    execute_process(COMMAND ${GZIP} -9nf changelog credence.1 WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/credence.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

install(FILES credence.desktop DESTINATION ${share}/applications)
install(FILES credence.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES credence.xml DESTINATION ${share}/mime/packages)
install(FILES credence.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ${PROJECT_SOURCE_DIR}/build/web/runtime.html ${PROJECT_SOURCE_DIR}/build/web/embedder.js
    DESTINATION ${share}/credence OPTIONAL)
install(FILES copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../data/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME data.md)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME credence)
set(CPACK_PACKAGE_CONTACT ${CREDENCE_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "teach and explore Bayesian machine learning, live")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Drag a slider or a point, and priors, posteriors and predictive bands answer
at once. Credence has labs to explore and a course of lessons to present, and
exports any plot for a slide or a paper.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-cmu, nodejs, poppler-utils, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
