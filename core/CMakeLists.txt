# One library for each folder. A test checks that each includes only those that it links.
function(wits_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cc)
  wits_library(wits_${name} SOURCES ${sources} ${ARGN})
endfunction()

wits_layer(base PUBLIC absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::statusor absl::strings
           PRIVATE ${UTF8PROC} $<TARGET_NAME_IF_EXISTS:Iconv::Iconv>)
target_include_directories(wits_base PUBLIC base/include)
wits_layer(json PUBLIC wits_base absl::function_ref nlohmann_json::nlohmann_json)
wits_layer(facts PUBLIC wits_base)
wits_layer(rules PUBLIC wits_facts PRIVATE ${RE2} absl::str_format)
wits_layer(scripts PUBLIC wits_rules)
wits_layer(speech PUBLIC wits_rules)
wits_layer(expr PUBLIC wits_facts absl::function_ref PRIVATE hwy::hwy)
wits_layer(effects PUBLIC wits_expr)
wits_layer(options PUBLIC wits_effects)
wits_layer(utility PUBLIC wits_options PRIVATE hwy::hwy)
wits_layer(tactics PUBLIC wits_options)
wits_layer(entry PUBLIC wits_options)
wits_layer(brain PUBLIC wits_utility wits_tactics wits_entry)
wits_layer(pack PUBLIC wits_brain wits_scripts wits_speech PRIVATE yaml-cpp)
wits_layer(lint PUBLIC wits_pack)
wits_layer(explain PUBLIC wits_brain wits_json wits_speech PRIVATE absl::str_format)
wits_layer(session PUBLIC wits_pack wits_explain PRIVATE absl::str_format)
set_source_files_properties(session/version.cc PROPERTIES COMPILE_DEFINITIONS WITS_VERSION="${PROJECT_VERSION}")
wits_layer(recording PUBLIC wits_session)

wits_reuse_precompiled(wits_common_headers)

# A tick's loops over rows are only vectorised and unswitched at -O3.
if(NOT WITS_SANITIZE AND NOT MSVC)
  set_source_files_properties(
    brain/brains.cc brain/director.cc brain/proposer.cc expr/batch.cc expr/deriver.cc
    facts/fact_table.cc facts/sets.cc facts/tick_applier.cc
    options/candidates.cc options/claims.cc options/reviewer.cc options/runner.cc tactics/program.cc utility/scorer.cc
    PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3;-fno-trapping-math>" SKIP_PRECOMPILE_HEADERS ON)
endif()
