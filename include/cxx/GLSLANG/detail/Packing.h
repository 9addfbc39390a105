// A host's variables as entries for `shaderlang_fits_in_vectors`.
//
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef SHADERLANG_CXX_PACKING_H
#define SHADERLANG_CXX_PACKING_H

#include <cstdint>
#include <vector>

#include "../../../shaderlang.h"
#include "../ShaderVars.h"

namespace sh::detail {

// It stops at a number that no limit has room for, and so never wraps.
inline uint32_t TimesLength(uint32_t count, const ShaderVariable& variable) {
    for (uint64_t size : variable.arraySizes) {
        count = count * size < UINT32_MAX ? static_cast<uint32_t>(count * size) : UINT32_MAX;
    }
    return count;
}

inline void Flatten(const std::vector<ShaderVariable>& variables, uint32_t copies,
                    std::vector<shaderlang_packing_entry>& entries) {
    for (const ShaderVariable& variable : variables) {
        if (variable.isStruct()) {
            Flatten(variable.fields, TimesLength(copies, variable), entries);
        } else {
            entries.push_back({variable.type, TimesLength(1, variable), copies});
        }
    }
}

}  // namespace sh::detail

#endif
