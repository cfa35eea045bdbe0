-- Takes two quick fixes and renames a variable, and prints what it saw as JSON for test_neovim.py.

local function await(what, condition)
  assert(vim.wait(30000, condition, 10), "waited in vain for " .. what)
end

local function await_diagnostics(count)
  await(count .. " diagnostics", function()
    return #vim.diagnostic.get(0) == count
  end)
end

local function lines(buffer)
  return vim.api.nvim_buf_get_lines(buffer, 0, -1, true)
end

local function take_fix(diagnostic, title)
  local count = #vim.diagnostic.get(0)
  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(title) ~= nil
    end,
  })
  await_diagnostics(count - 1)
end

vim.cmd.edit("steps.py")
await_diagnostics(2)
local diagnostics = vim.diagnostic.get(0)
local seen = {}
seen.marked = vim.tbl_map(function(diagnostic)
  return lines(0)[diagnostic.lnum + 1]:sub(diagnostic.col + 1, diagnostic.end_col)
end, diagnostics)

take_fix(diagnostics[2], "total")
seen.fixed = lines(0)[3]
take_fix(diagnostics[1], "^Allow")
seen.policy = vim.iter(lines(vim.fn.bufnr("gatewalk.toml"))):find(function(line)
  return line:find("os")
end)

vim.api.nvim_win_set_cursor(0, { 2, 0 })
vim.lsp.buf.rename("amount")
await("the rename", function()
  return lines(0)[2]:find("amount") ~= nil
end)
seen.renamed = lines(0)
io.stdout:write(vim.json.encode(seen))
