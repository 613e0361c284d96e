set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
file(GLOB esbuild CONFIGURE_DEPENDS ${web}/node_modules/.bin/esbuild)
# A node_modules from before a library was added cannot bundle the page either.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/package.json)
file(READ ${web}/package.json manifest)
string(JSON count LENGTH "${manifest}" dependencies)
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  string(JSON library MEMBER "${manifest}" dependencies ${index})
  list(APPEND wanted ${web}/node_modules/${library}/package.json)
endforeach()
file(GLOB installed CONFIGURE_DEPENDS ${wanted})
list(LENGTH installed installed_count)
if(esbuild AND installed_count EQUAL count)
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/page)
  set(page ${CMAKE_CURRENT_BINARY_DIR}/StudioPageFiles.cc)
  file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/src/*)
  add_custom_command(
    OUTPUT ${page}
    COMMAND ${esbuild} studio=src/main.tsx index.html --loader:.html=copy --bundle --minify --format=esm
            --log-level=warning --outdir=${bundle}
    COMMAND ${CMAKE_COMMAND} -DWEB=${web} -DOUTPUT=${bundle}/licenses.txt -P ${CMAKE_CURRENT_SOURCE_DIR}/ListLicenses.cmake
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=StudioPageFiles -DHEADER=server/studio/page_files.h -DFOLDER=${bundle}
            "-DFILES=index.html;licenses.txt;studio.css;studio.js" -DOUTPUT=${page}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/../EmbedFiles.cmake
    DEPENDS ${web_sources} ${web}/index.html ${web}/package-lock.json ${web}/tsconfig.json
            ListLicenses.cmake ../EmbedFiles.cmake
    WORKING_DIRECTORY ${web}
    COMMENT "Bundling the studio's page"
    VERBATIM)
else()
  message(STATUS "Building without the studio's page: run `npm ci` in ${web} to include it")
  wits_embed(page StudioPageFiles server/studio/page_files.h ${web}/absent *.html)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cc)
wits_library(wits_studio
  SOURCES ${sources} ${page}
  PUBLIC wits_sessions
  PRIVATE wits_curves wits_editing wits_lines wits_lint wits_scenarios wits_stats nlohmann_json::nlohmann_json ${UTF8PROC})

# The page's types are checked in, so that tsc needs no build. A test keeps them current.
add_executable(wits-studio-types types/main.cc)
target_link_libraries(wits-studio-types PRIVATE wits_studio)
add_custom_target(studio_types
  COMMAND wits-studio-types > routes.generated.ts
  COMMAND ${CMAKE_COMMAND} -E copy_if_different routes.generated.ts ${web}/src)

wits_reuse_precompiled(wits_common_headers)
