# The site. The target `site` compiles no C++; other targets may add files beside its pages.
set(share ${PROJECT_BINARY_DIR}/share/drydock)
set(site ${share}/web)
find_program(NODE node REQUIRED)

foreach(game chess shogi)
  set(folder ${site}/starter/${game})
  foreach(language c cpp rust)
    set(template ${game}-${language})
    file(GLOB_RECURSE sources ${share}/templates/${template}/*)
    add_custom_command(
      OUTPUT ${folder}/${template}.zip
      COMMAND ${CMAKE_COMMAND} -E tar cf ${folder}/${template}.zip --format=zip ${template}
      WORKING_DIRECTORY ${share}/templates
      DEPENDS ${sources}
      VERBATIM)
    list(APPEND archives ${folder}/${template}.zip)
  endforeach()

  set(module starter-${game}.wasm)
  add_custom_command(
    OUTPUT ${folder}/${module}
    COMMAND ${CMAKE_COMMAND} -E copy ${share}/engines/${module} ${folder}/${module}
    DEPENDS starter-${game} ${share}/engines/${module}
    VERBATIM)
  list(APPEND modules ${folder}/${module})
endforeach()
add_custom_target(site_starters ALL DEPENDS ${modules})

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS * ../browser/*.ts ../docs/contract*.md)
add_custom_command(
  OUTPUT ${site}/404.html
  COMMAND ${PROJECT_SOURCE_DIR}/cmake/setup.sh npm
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}/assets
  COMMAND ${NODE} ../node_modules/vite/bin/vite.js build --outDir ${site} --logLevel warn
  COMMAND ${CMAKE_COMMAND} -E copy ../node_modules/@fontsource-variable/space-grotesk/LICENSE
          ${site}/font-licence.txt
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${inputs} ${archives} ../package-lock.json
  COMMENT "Building the site"
  VERBATIM)
add_custom_target(site ALL DEPENDS ${site}/404.html)
