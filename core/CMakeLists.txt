# One library for each folder, so the linker keeps the layers in order.
function(wits_layer name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cc)
  wits_library(wits_${name} SOURCES ${sources} ${ARGN})
endfunction()

wits_layer(base PUBLIC absl::flat_hash_map absl::flat_hash_set absl::statusor absl::strings PRIVATE ${UNISTRING})
target_include_directories(wits_base PUBLIC base/include)
wits_layer(facts PUBLIC wits_base)
wits_layer(expr PUBLIC wits_facts PRIVATE hwy::hwy)
