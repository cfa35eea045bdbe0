gatewalk_layer(guards USES policy PUBLIC nlohmann_json::nlohmann_json PRIVATE TreeSitterBash TreeSitter)
