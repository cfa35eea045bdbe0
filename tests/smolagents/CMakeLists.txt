gatewalk_pytest(smolagents)
