// Only depth is drawn.
void main() {}
