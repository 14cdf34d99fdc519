apiVersion: apps/v1
kind: Deployment
metadata:
  name: apimeta
spec:
  template:
    spec:
      containers:
        - name: server
          env:
            - name: APIMETA_TLS_CERT
              value: /etc/apimeta/tls/tls.crt
            - name: APIMETA_TLS_KEY
              value: /etc/apimeta/tls/tls.key
          # The whole Secret: with a subPath, a renewed certificate would never arrive.
          volumeMounts:
            - name: tls
              mountPath: /etc/apimeta/tls
              readOnly: true
      volumes:
        - name: tls
          secret:
            secretName: apimeta-tls
            defaultMode: 0440
