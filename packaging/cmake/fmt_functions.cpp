// What Gatewalk would otherwise take from the shared fmt. See StaticRuntime.cmake.
#include <fmt/format-inl.h>

namespace fmt::detail {

template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);
template std::locale locale_ref::get<std::locale>() const;

} // namespace fmt::detail
