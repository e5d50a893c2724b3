// holds holds
//@ ensures \forall int k; 0 <= k < \result ==> a[k] != key;
int find(int a[], int n, int key) {
  int i = 0;
  while (i < n && a[i] != key) i++;
  return i;
}
