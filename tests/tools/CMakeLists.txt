gatewalk_pytest(tools)
