find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)

# Every shared library adds to the start-up time of `gatewalk`, so an archive is preferred where there is one.
function(gatewalk_find_c_library target header library)
    find_path(${target}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${target}_LIBRARY NAMES lib${library}.a ${library} REQUIRED)
    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES
        IMPORTED_LOCATION "${${target}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${target}_INCLUDE_DIR}")
endfunction()

gatewalk_find_c_library(Gmp gmp.h gmp)
gatewalk_find_c_library(Pcre2 pcre2.h pcre2-8)
gatewalk_find_c_library(Zlib zlib.h z)
gatewalk_find_c_library(TreeSitter tree_sitter/api.h tree-sitter)

include(Grammars)
gatewalk_grammar(TreeSitterPython tree-sitter-python 0.23.6
    aab5b860d93dbf84b37fed532f7dacc0468ede5387d0c74911d68f964287662a)
