#include "runtime/errors.h"
#include "runtime/numbers/integer.h"
#include "runtime/numbers/real.h"
#include "runtime/operations.h"

#include <cmath>

namespace gatewalk::runtime {
namespace {

Value inBase(Value value, int base, std::string_view prefix) {
    const Value number = toInteger(value);
    StrBuilder out;
    out << (integer::sign(number) < 0 ? "-" : "") << prefix;
    integer::appendDigits(out, number, base);
    return Str::make(out.view(), out.size());
}

Value power(Args args) {
    if (!args[2].isGiven())
        return binary(BinaryOp::Power, args[0], args[1]);
    if (isInteger(args[0]) && isInteger(args[1]) && isInteger(args[2]))
        return integer::powerModulo(args[0], args[1], args[2]);
    if (!typeOf(args[0])->isNative()) {
        if (const Value result = callSpecial(args[0], "__pow__"_s, {args[1], args[2]});
            result.isPresent() && !result.is(kNotImplemented))
            return result;
    }
    for (const Value operand : args.positional()) {
        if (floatOf(operand))
            raise(TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
        if (operand.as<Complex>())
            raise(ValueError, "complex modulo");
    }
    raise(TypeError, "unsupported operand type(s) for ** or pow(): '{}', '{}', '{}'", typeName(args[0]),
          typeName(args[1]), typeName(args[2]));
}

Value round(Args args) {
    if (args[0].isFloat() && args[1].isInt())
        return roundFloat(args[0].asFloat(), args[1].asInt());
    if (args[0].isFloat() && !args[1].isGiven())
        return integer::fromDouble(std::nearbyint(args[0].asFloat()));
    const Value result =
        args[1].isGiven() ? callSpecial(args[0], "__round__"_s, {args[1]}) : callSpecial(args[0], "__round__"_s);
    if (result.isAbsent())
        raise(TypeError, "type {} doesn't define __round__ method", typeName(args[0]));
    return result;
}

constinit NativeFunction functions[] = {
    function("bin", "number, /", [](Args args) { return inBase(args[0], 2, "0b"); }),
    function("divmod", "x, y, /", [](Args args) { return binary(BinaryOp::DivMod, args[0], args[1]); }),
    function("hex", "number, /", [](Args args) { return inBase(args[0], 16, "0x"); }),
    function("oct", "number, /", [](Args args) { return inBase(args[0], 8, "0o"); }),
    function("pow", "base, exp, mod=None", power),
    function("round", "number, ndigits=None", round),
};

} // namespace

NativeTable numberBuiltins() {
    return functions;
}

} // namespace gatewalk::runtime
