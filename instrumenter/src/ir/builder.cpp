#include "ir/builder.h"

#include <utility>

namespace drydock {

Type type_of(ValueType type) {
  switch (type) {
    case ValueType::I32: return BinaryenTypeInt32();
    case ValueType::I64: return BinaryenTypeInt64();
    case ValueType::F32: return BinaryenTypeFloat32();
    case ValueType::F64: return BinaryenTypeFloat64();
    case ValueType::V128: return BinaryenTypeVec128();
    case ValueType::FuncRef: return BinaryenTypeFuncref();
    case ValueType::ExternRef: return BinaryenTypeExternref();
  }
  std::unreachable();
}

Type tuple_of(std::vector<Type> types) { return BinaryenTypeCreate(types.data(), types.size()); }

Type tuple_of(const std::vector<ValueType>& types) {
  std::vector<Type> members;
  members.reserve(types.size());
  for (const ValueType type : types) members.push_back(type_of(type));
  return tuple_of(members);
}

Type appended(Type tuple, Type last) {
  std::vector<Type> members(BinaryenTypeArity(tuple));
  BinaryenTypeExpand(tuple, members.data());
  members.push_back(last);
  return tuple_of(members);
}

Expression Builder::sequence(std::vector<Expression> children) const {
  return BinaryenBlock(module_, nullptr, children.data(), children.size(), BinaryenTypeAuto());
}

Expression Builder::call(const std::string& target, std::vector<Expression> operands,
                         Type results) const {
  return BinaryenCall(module_, target.c_str(), operands.data(), operands.size(), results);
}

Expression Builder::tuple(std::vector<Expression> values) const {
  if (values.size() < 2) return values.empty() ? nullptr : values.front();
  return BinaryenTupleMake(module_, values.data(), values.size());
}

std::vector<Expression> Builder::get_members(Local local) const {
  const BinaryenIndex count = BinaryenTypeArity(local.type);
  if (count == 1) return {get(local)};
  std::vector<Expression> members(count);
  for (BinaryenIndex i = 0; i < count; ++i)
    members[i] = BinaryenTupleExtract(module_, get(local), i);
  return members;
}

}  // namespace drydock
