#pragma once

namespace gatewalk::modules::math {

/// With Python's last digits, which are not the C library's. A pole or an overflow gives an infinity or a NaN.
double gamma(double x);
double logGamma(double x);

} // namespace gatewalk::modules::math
