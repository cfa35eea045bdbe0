gatewalk_layer(rpc USES base PUBLIC nlohmann_json::nlohmann_json Threads::Threads)
