gatewalk_pytest(dap)
