gatewalk_layer(backends USES jail rpc interpreter)
gatewalk_embed_script(gatewalk_backends resources/backends/driver.py)
