# A build with sanitizers borrows from the plain one all that they cannot check. That is what is not
# native, and what runs confined: seccomp, Landlock and the limits on memory leave no room for them.
function(drydock_borrow path)
  file(CREATE_LINK ${DRYDOCK_PLAIN_BUILD}/${path} ${PROJECT_BINARY_DIR}/${path} SYMBOLIC)
endfunction()

foreach(path share tools libexec/drydock/drydock-passes.so libexec/drydock/drydock-sandbox
        libexec/drydock/drydock-translate)
  drydock_borrow(${path})
endforeach()
set_target_properties(drydock-passes drydock-sandbox drydock-translate PROPERTIES
  EXCLUDE_FROM_ALL ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unused
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unused)

# That lookup runs on threads of glibc's own, which ThreadSanitizer does not know and crashes on.
target_compile_options(drydock_server PRIVATE -UCPPHTTPLIB_USE_NON_BLOCKING_GETADDRINFO)
