gatewalk_pytest(agent)
