// Short names for the expressions that passes build.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "drydock/instrumenter/module.h"
#include "ir/children.h"

namespace drydock {

using Type = BinaryenType;

struct Local {
  BinaryenIndex index;
  Type type;
};

Type type_of(ValueType type);
inline Type type_of(Expression expression) { return BinaryenExpressionGetType(expression); }
// Binaryen holds any number of values, none included, as one type.
Type tuple_of(std::vector<Type> types);
Type tuple_of(const std::vector<ValueType>& types);
Type appended(Type tuple, Type last);

class Builder {
 public:
  explicit Builder(BinaryenModuleRef module) : module_(module) {}

  BinaryenModuleRef module() const { return module_; }

  Expression i32(std::int64_t value) const {
    return BinaryenConst(module_, BinaryenLiteralInt32(static_cast<std::int32_t>(value)));
  }
  Expression i64(std::int64_t value) const {
    return BinaryenConst(module_, BinaryenLiteralInt64(value));
  }
  Expression get(Local local) const { return BinaryenLocalGet(module_, local.index, local.type); }
  Expression set(Local local, Expression value) const {
    return BinaryenLocalSet(module_, local.index, value);
  }
  Expression tee(Local local, Expression value) const {
    return BinaryenLocalTee(module_, local.index, value, local.type);
  }
  Expression unary(BinaryenOp op, Expression value) const {
    return BinaryenUnary(module_, op, value);
  }
  Expression binary(BinaryenOp op, Expression left, Expression right) const {
    return BinaryenBinary(module_, op, left, right);
  }
  Expression when(Expression condition, Expression then) const {
    return BinaryenIf(module_, condition, then, nullptr);
  }
  Expression unreachable() const { return BinaryenUnreachable(module_); }
  // Has the type of its last child. An unnamed block leaves no trace in the binary.
  Expression sequence(std::vector<Expression> children) const;
  Expression call(const std::string& target, std::vector<Expression> operands, Type results) const;
  // One value stands for itself, and none gives null.
  Expression tuple(std::vector<Expression> values) const;
  std::vector<Expression> get_members(Local local) const;

 private:
  BinaryenModuleRef module_;
};

}  // namespace drydock
