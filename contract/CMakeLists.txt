# The numbers and words of the engine contract, which every other component reads.
add_library(drydock_contract INTERFACE)
add_library(drydock::contract ALIAS drydock_contract)
target_include_directories(drydock_contract INTERFACE include)
