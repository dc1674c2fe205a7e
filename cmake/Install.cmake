# What `cmake --install` and `cpack` ship. docs/install.md has the layout.
include(CMakePackageConfigHelpers)
find_program(NODE node REQUIRED)
set(CMAKE_INSTALL_MESSAGE NEVER)

# Installs the targets that follow into `folder`, from where they find the bundled libraries.
function(drydock_install_programs folder)
  file(RELATIVE_PATH libraries /${folder} /libexec/drydock/toolchain/lib)
  # Left to itself, CMake would pad the build's run path with empty entries, and each of those
  # means the current folder.
  set_target_properties(${ARGN} PROPERTIES
    INSTALL_RPATH $ORIGIN/${libraries} BUILD_WITH_INSTALL_RPATH ON)
  foreach(target IN LISTS ARGN)
    set(export)
    if(target STREQUAL drydock_embed)
      set(export EXPORT Drydock)
    endif()
    install(TARGETS ${target} ${export} DESTINATION ${folder})
    # The compiler adds its own folder to every run path.
    install(CODE "file(RPATH_SET NEW_RPATH [[$ORIGIN/${libraries}]]
      FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${folder}/$<TARGET_FILE_NAME:${target}>\")")
  endforeach()
endfunction()

get_property(helpers GLOBAL PROPERTY DRYDOCK_HELPERS)
drydock_install_programs(bin drydock)
drydock_install_programs(lib drydock_embed)
drydock_install_programs(libexec/drydock ${helpers} drydock-passes)

install(DIRECTORY ${PROJECT_BINARY_DIR}/share/drydock DESTINATION share)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION share/doc/drydock)
install(DIRECTORY docs deploy DESTINATION share/doc/drydock)
install(FILES examples/embed/CMakeLists.txt examples/embed/count.cpp
  DESTINATION share/doc/drydock/examples/embed)

install(DIRECTORY embed/include/drydock DESTINATION include)
install(FILES contract/include/drydock/contract/data_file.h contract/include/drydock/contract/error.h
  DESTINATION include/drydock/contract)
install(EXPORT Drydock FILE DrydockConfig.cmake NAMESPACE Drydock:: DESTINATION lib/cmake/Drydock)
write_basic_package_version_file(DrydockConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/DrydockConfigVersion.cmake DESTINATION lib/cmake/Drydock)

install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND [[${NODE}]] [[${PROJECT_SOURCE_DIR}/cmake/bundle/main.ts]] [[${PROJECT_BINARY_DIR}]]
          \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")")

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME drydock-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_ARCHIVE_UID 0)
set(CPACK_ARCHIVE_GID 0)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
