gatewalk_pytest(lsp)
