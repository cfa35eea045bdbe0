# gatewalk_precompile(TARGET SET): gives TARGET a set of precompiled headers, which its first user compiles for all.
# The users of one set need the same compiler flags.

set(GATEWALK_HEADERS_standard <fmt/core.h> <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map>
    <memory> <optional> <set> <span> <string> <vector>)
set(GATEWALK_HEADERS_models ${GATEWALK_HEADERS_standard} <nlohmann/json.hpp> <QAbstractItemModel> <QFileInfo> <QTimer>)
set(GATEWALK_HEADERS_views ${GATEWALK_HEADERS_models} <QBoxLayout> <QMenu> <QPainter> <QPushButton> <QTreeView>)

function(gatewalk_precompile target set)
    if(NOT GATEWALK_PRECOMPILE)
        return()
    endif()
    get_property(first GLOBAL PROPERTY GATEWALK_PRECOMPILED_${set})
    if(first)
        target_precompile_headers(${target} REUSE_FROM ${first})
    else()
        target_precompile_headers(${target} PRIVATE ${GATEWALK_HEADERS_${set}})
        set_property(GLOBAL PROPERTY GATEWALK_PRECOMPILED_${set} ${target})
    endif()
endfunction()
