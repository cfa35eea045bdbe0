gatewalk_layer(policy USES syntax PRIVATE nlohmann_json::nlohmann_json)
