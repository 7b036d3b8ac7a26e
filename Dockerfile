FROM python:3.11-slim-bookworm

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source/
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home plancanvas \
    && install --directory --owner plancanvas /data /cache

USER plancanvas
WORKDIR /home/plancanvas
ENV PLANCANVAS_HOME=/data PLANCANVAS_CACHE=/cache
EXPOSE 8501
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health')"]
ENTRYPOINT ["plancanvas"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
