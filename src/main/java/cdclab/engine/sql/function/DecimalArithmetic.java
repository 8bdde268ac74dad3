package cdclab.engine.sql.function;

import static cdclab.engine.core.SqlType.MAX_PRECISION;

import cdclab.engine.core.NumberConversions;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Arithmetic on decimal and money values. */
final class DecimalArithmetic {
    private static final int LEAST_QUOTIENT_SCALE = 6;

    private DecimalArithmetic() {}

    /** {@code higher} is the operands' type of higher precedence. */
    static Scalar bind(char operator, Scalar leftOperand, Scalar rightOperand, SqlType higher) {
        Scalar left = leftOperand.type().family().isNumeric() ? leftOperand : Coercion.to(higher, leftOperand);
        Scalar right = rightOperand.type().family().isNumeric() ? rightOperand : Coercion.to(higher, rightOperand);
        SqlType type = higher.kind().isMoney()
                ? higher
                : resultType(operator, Coercion.asDecimal(left), Coercion.asDecimal(right), higher.kind());
        return left.combine(right, type, (a, b) -> apply(operator, a.asDecimal(), b.asDecimal(), type));
    }

    static Value apply(char operator, BigDecimal left, BigDecimal right, SqlType type) {
        if ((operator == '/' || operator == '%') && right.signum() == 0) {
            throw FunctionErrors.DIVIDE_BY_ZERO.raise();
        }
        BigDecimal result = switch (operator) {
            case '+' -> left.add(right);
            case '-' -> left.subtract(right);
            case '*' -> left.multiply(right);
            case '/' -> left.divide(right, type.scale(), RoundingMode.DOWN);
            default -> left.remainder(right);
        };
        return NumberConversions.fitDecimal(result, type, "expression");
    }

    private static SqlType resultType(char operator, SqlType left, SqlType right, TypeKind kind) {
        int leftWhole = left.size() - left.scale();
        int rightWhole = right.size() - right.scale();
        int scale = switch (operator) {
            case '*' -> left.scale() + right.scale();
            case '/' -> Math.max(LEAST_QUOTIENT_SCALE, left.scale() + right.size() + 1);
            default -> Math.max(left.scale(), right.scale());
        };
        int whole = switch (operator) {
            case '*' -> leftWhole + rightWhole + 1;
            case '/' -> leftWhole + right.scale();
            case '%' -> Math.min(leftWhole, rightWhole);
            default -> Math.max(leftWhole, rightWhole) + 1;
        };
        if (whole + scale <= MAX_PRECISION) {
            return new SqlType(kind, Math.max(1, whole + scale), scale);
        }
        // Scale gives way to protect the whole part, but a product or quotient keeps six decimals if it had them.
        int kept = operator == '*' || operator == '/'
                ? Math.min(scale, Math.max(LEAST_QUOTIENT_SCALE, MAX_PRECISION - whole))
                : Math.min(scale, MAX_PRECISION - Math.max(leftWhole, rightWhole));
        return new SqlType(kind, MAX_PRECISION, kept);
    }
}
