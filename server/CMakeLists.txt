blurlan_add_subfolders()

# The dashboard, bundled by esbuild and built into the server. Its types are generated from the .proto files.
set(web "${CMAKE_CURRENT_SOURCE_DIR}/web")
set(bundle "${CMAKE_BINARY_DIR}/dashboard")
find_program(NPM npm REQUIRED)
file(GLOB web_files CONFIGURE_DEPENDS LIST_DIRECTORIES false "${web}/*")
file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS "${web}/src/*")
file(GLOB web_protos CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/proto/blurlan/v1/*.proto")
add_custom_command(OUTPUT "${bundle}/index.html"
  COMMAND "${PROJECT_SOURCE_DIR}/deploy/scripts/npm-install" build
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${bundle}"
  COMMAND "${NPM}" run --silent build -- "${bundle}"
  DEPENDS ${web_files} ${web_sources} ${web_protos}
  WORKING_DIRECTORY "${web}" COMMENT "Bundling the dashboard" VERBATIM)
add_library(blurlan_dashboard STATIC)
blurlan_embed(blurlan_dashboard DashboardFiles "${bundle}" "${bundle}/index.html")
