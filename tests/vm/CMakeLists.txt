gatewalk_pytest(vm)
