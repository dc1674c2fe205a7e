# The site. The target `site` compiles no C++; other targets may add files beside its pages.
set(site ${PROJECT_BINARY_DIR}/share/drydock/web)
find_program(NODE node REQUIRED)

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS * ../browser/*.ts)
add_custom_command(
  OUTPUT ${site}/404.html
  COMMAND ${PROJECT_SOURCE_DIR}/cmake/setup.sh npm
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}/assets
  COMMAND ${NODE} ../node_modules/vite/bin/vite.js build --outDir ${site} --logLevel warn
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${inputs} ../package-lock.json ../docs/contract.md
  COMMENT "Building the site"
  VERBATIM)
add_custom_target(site ALL DEPENDS ${site}/404.html)
