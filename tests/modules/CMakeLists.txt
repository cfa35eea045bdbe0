gatewalk_pytest(modules)
