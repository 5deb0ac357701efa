/** A symmetric, positive definite matrix, kept as its lower triangular root. Only its lower half is read. */
export class Cholesky {
  private readonly rows: Float64Array[];

  /** It takes the rows over. */
  constructor(rows: Float64Array[]) {
    this.rows = rows;
    for (const [at, row] of rows.entries()) {
      for (let column = 0; column < at; column++)
        row[column] = (row[column] - dot(row, rows[column], column)) / rows[column][column];
      row[at] = Math.sqrt(Math.max(1e-10, row[at] - dot(row, row, at)));
    }
  }

  /** The root's inverse times the vector. The product of two such is that of the vectors through the matrix's inverse. */
  whiten(vector: Float64Array): Float64Array {
    const { rows } = this;
    const result = new Float64Array(rows.length);
    for (let at = 0; at < rows.length; at++) result[at] = (vector[at] - dot(rows[at], result, at)) / rows[at][at];
    return result;
  }

  solve(vector: Float64Array): Float64Array {
    const result = this.whiten(vector);
    for (let at = result.length - 1; at >= 0; at--) {
      const row = this.rows[at];
      result[at] /= row[at];
      for (let column = 0; column < at; column++) result[column] -= row[column] * result[at];
    }
    return result;
  }

  /** The lower half of the matrix's inverse. */
  inverse(): Float64Array[] {
    const { rows } = this;
    const size = rows.length;
    const columns = rows.map((own, column) => {
      const result = new Float64Array(size);
      result[column] = 1 / own[column];
      for (let at = column + 1; at < size; at++) result[at] = -dot(rows[at], result, at, column) / rows[at][at];
      return result;
    });
    return columns.map((one, at) => {
      const row = new Float64Array(at + 1);
      for (let column = 0; column <= at; column++) row[column] = dot(one, columns[column], size, at);
      return row;
    });
  }
}

export function dot(a: Float64Array, b: Float64Array, end = a.length, start = 0): number {
  let total = 0;
  for (let at = start; at < end; at++) total += a[at] * b[at];
  return total;
}
