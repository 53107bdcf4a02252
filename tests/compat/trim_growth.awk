# Prints an ABI description without the fields that structs have gained at their end, if they begin
# with `size`. abidiff's own suppression for this also hides swapped and retyped fields.
# Usage: awk -F "'" -f trim_growth.awk KEPT CURRENT

/<class-decl / { name = $2; bits = $4; limit = 0 }
/<data-member / { offset = $4 }

NR == FNR {
    if (/<var-decl name='size'/ && offset == 0) kept_bits[name] = bits
    next
}

/<class-decl .*size-in-bits/ && name in kept_bits && bits + 0 > kept_bits[name] + 0 {
    limit = kept_bits[name] + 0
    sub("size-in-bits='" bits "'", "size-in-bits='" limit "'")
}
/<data-member / && limit && offset + 0 >= limit { skipping = 1 }
!skipping { print }
/<\/data-member>/ { skipping = 0 }
