// What the C++ hosts share. Every buffer is on the heap at exactly the size given, for valgrind to guard.

#ifndef HOST_HPP
#define HOST_HPP

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "check.h"
#include "shaders.h"

struct Variable {
    std::string name, mapped_name;
    ShDataType type;
    int size;
};

// All that a compile leaves on its handle.
struct Result {
    bool accepted;
    std::string log, code;
    std::vector<Variable> attributes, uniforms;
    std::map<std::string, std::string> hashed_names;
};

class Compiler {
public:
    Compiler(ShShaderType type, ShShaderSpec spec, ShShaderOutput output, const ShBuiltInResources& resources)
        : handle_(ShConstructCompiler(type, spec, output, &resources), ShDestruct) {
        CHECK(handle() != nullptr);
    }

    ShHandle handle() const { return handle_.get(); }

    Result compile(const std::vector<const char*>& strings, int options) {
        Result result{ShCompile(handle(), strings.data(), strings.size(), options) == 1,
                      text(SH_INFO_LOG_LENGTH, ShGetInfoLog),
                      text(SH_OBJECT_CODE_LENGTH, ShGetObjectCode),
                      variables(SH_ACTIVE_ATTRIBUTES, SH_ACTIVE_ATTRIBUTE_MAX_LENGTH, ShGetActiveAttrib),
                      variables(SH_ACTIVE_UNIFORMS, SH_ACTIVE_UNIFORM_MAX_LENGTH, ShGetActiveUniform),
                      hashed_names()};
        CHECK_IN(result.accepted != contains("\n" + result.log, "\nERROR: "), result.log.c_str());
        return result;
    }

    Result accept(const std::string& source, int options) {
        Result result = compile({source.c_str()}, options);
        CHECK_IN(result.accepted, (result.log + source).c_str());
        return result;
    }

    // The log, which is the only result of a failure.
    std::string reject(const std::string& source, int options) {
        Result result = compile({source.c_str()}, options);
        CHECK_IN(!result.accepted, source.c_str());
        CHECK(result.code.empty() && result.attributes.empty() && result.uniforms.empty());
        CHECK(result.hashed_names.empty());
        return result.log;
    }

private:
    std::vector<char> buffer(ShShaderInfo size) const { return std::vector<char>(info(handle(), size), '?'); }

    std::string text(ShShaderInfo size, decltype(ShGetInfoLog) get) const {
        std::vector<char> bytes = buffer(size);
        get(handle(), bytes.data());
        CHECK(strlen(bytes.data()) == bytes.size() - 1);
        return bytes.data();
    }

    std::vector<Variable> variables(ShShaderInfo count, ShShaderInfo size, decltype(ShGetActiveUniform) get) const {
        std::vector<char> name = buffer(size), mapped = buffer(SH_MAPPED_NAME_MAX_LENGTH);
        std::vector<Variable> list(info(handle(), count));
        int index = 0;
        for (Variable& variable : list) {
            size_t length = 0;
            get(handle(), index++, &length, &variable.size, &variable.type, name.data(), mapped.data());
            variable.name = name.data();
            variable.mapped_name = mapped.data();
            CHECK(length == variable.name.size());
        }
        return list;
    }

    std::map<std::string, std::string> hashed_names() const {
        std::vector<char> name = buffer(SH_NAME_MAX_LENGTH), hashed = buffer(SH_HASHED_NAME_MAX_LENGTH);
        std::map<std::string, std::string> table;
        for (size_t index = 0; index < info(handle(), SH_HASHED_NAMES_COUNT); index++) {
            ShGetNameHashingEntry(handle(), static_cast<int>(index), name.data(), hashed.data());
            CHECK(table.empty() || table.rbegin()->first < name.data());
            table[name.data()] = hashed.data();
        }
        return table;
    }

    std::unique_ptr<void, decltype(&ShDestruct)> handle_;
};

#endif
